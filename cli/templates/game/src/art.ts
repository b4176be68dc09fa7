import { paint, parallaxLayer } from 'retick';

export const heroArt = paint(28, 36, (ctx) => {
  ctx.fillStyle = '#ff7a59';
  ctx.roundRect(0, 0, 28, 36, 10);
  ctx.fill();
  ctx.fillStyle = '#2b2340';
  for (const x of [9, 18]) ctx.fillRect(x, 10, 3, 7);
});

export const coinArt = paint(20, 20, (ctx) => {
  ctx.fillStyle = '#ffd84d';
  ctx.strokeStyle = '#c98a1b';
  ctx.lineWidth = 2;
  ctx.arc(10, 10, 9, 0, 2 * Math.PI);
  ctx.fill();
  ctx.stroke();
});

export const flagArt = paint(32, 40, (ctx) => {
  ctx.fillStyle = '#2b2340';
  ctx.fillRect(2, 0, 3, 40);
  ctx.fillStyle = '#e8455f';
  ctx.moveTo(5, 1);
  ctx.lineTo(31, 10);
  ctx.lineTo(5, 19);
  ctx.fill();
});

export const groundArt = paint(40, 40, (ctx) => {
  ctx.fillStyle = '#3f7d58';
  ctx.fillRect(0, 0, 40, 40);
  ctx.fillStyle = '#4f9669';
  ctx.fillRect(2, 2, 36, 36);
});

export const ledgeArt = paint(40, 40, (ctx) => {
  ctx.fillStyle = '#a8734a';
  ctx.fillRect(0, 0, 40, 10);
});

export const hills = parallaxLayer({
  name: 'hills',
  factor: 0.5,
  period: 600,
  height: 150,
  y: 250,
  below: 0xa9dcc0,
  paint(ctx) {
    ctx.fillStyle = '#a9dcc0';
    ctx.ellipse(150, 150, 260, 150, 0, 0, 2 * Math.PI);
    ctx.ellipse(470, 150, 200, 95, 0, 0, 2 * Math.PI);
    ctx.fill();
  },
});
