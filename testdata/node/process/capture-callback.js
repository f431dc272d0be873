// A capture callback takes the place of the uncaughtException listeners.
process.on('uncaughtException', (error) => console.log('listener', error.message));
process.setUncaughtExceptionCaptureCallback((error) => {
  console.log('captured', error.message, process.hasUncaughtExceptionCaptureCallback());
  process.setUncaughtExceptionCaptureCallback(null);
});
try {
  process.setUncaughtExceptionCaptureCallback(() => {});
} catch (error) {
  console.log(error.code, error.message);
}
setTimeout(() => {
  throw new Error('second');
}, 20);
throw new Error('first');
