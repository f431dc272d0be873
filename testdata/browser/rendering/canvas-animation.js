const canvas = document.body.appendChild(document.createElement('canvas'));
const context = canvas.getContext('2d');
console.log(String(context), context.canvas === canvas, canvas.getContext('2d') === context);
let x = 0;
(function draw() {
  context.clearRect(0, 0, canvas.width, canvas.height);
  context.fillStyle = 'red';
  context.beginPath();
  context.arc(x, 10, 5, 0, Math.PI * 2);
  context.fill();
  console.log(x);
  if (++x < 3) requestAnimationFrame(draw);
})();
