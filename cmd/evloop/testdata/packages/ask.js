// Sends one request to a server of this process, and prints the answer.
module.exports = async (server, path, body) => {
  const options = body === undefined ? {} : { method: 'POST', headers: { 'content-type': 'application/json' }, body };
  const response = await fetch(`http://127.0.0.1:${server.address().port}${path}`, options);
  console.log(response.status, response.headers.get('content-type'), await response.text());
};
