// What the web's classes throw when a member is used on another object.
function faultOf(Class, member) {
  const { get, value } = Object.getOwnPropertyDescriptor(Class.prototype, member);
  try {
    (get ?? value).call({}, 'a');
  } catch (error) {
    return error;
  }
}

for (const [Class, member] of [
  [Headers, 'get'], [Request, 'url'], [Response, 'clone'], [FormData, 'get'], [MessageEvent, 'data'], [DOMException, 'name'],
  [MessagePort, 'close'], [MessagePort, 'postMessage'], [AbortSignal, 'aborted'], [TextEncoder, 'encode'],
]) {
  const { name, code, message } = faultOf(Class, member);
  console.log(member, name, code, message);
}
console.log(faultOf(AbortController, 'abort').code, faultOf(TextDecoder, 'decode').code);
