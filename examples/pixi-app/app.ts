// A game inside a Pixi application that has a scene of its own.
import { Application, Container, Graphics } from 'pixi.js';
import { mount } from 'retick/pixi';
import game from './game.ts';

const app = new Application();
await app.init({ width: 480, height: 300, background: 0x30_2040, preference: 'webgl' });
document.body.style.margin = '0';
document.body.append(app.canvas);

// The game goes between the cabinet and its badge.
const screen = new Container({ x: 40, y: 30 });
app.stage.addChild(new Graphics().roundRect(20, 10, 440, 280, 16).fill(0xff_8800), screen);
app.stage.addChild(new Graphics().circle(40, 30, 14).fill(0x00_ff00));

// This element lies over the container. It sets the game's size, takes its input and holds its HUD.
const overlay = document.body.appendChild(document.createElement('div'));
overlay.style.cssText = 'position: absolute; left: 40px; top: 30px; width: 400px; height: 240px';

export const session = await mount(overlay, game, { into: { renderer: app.renderer, container: screen }, focus: true });
