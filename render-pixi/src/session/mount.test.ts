import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { parseLog, Player } from '#core';
import { launchChromium } from '../../../testing/chromium.ts';
import { bundlePage, collectPageErrors, serveFiles } from '../../../testing/pages.ts';
import game from './testing/game.ts';

let browser, site, tab, devtools, pageErrors;

beforeAll(async () => {
  const launching = launchChromium();
  site = await serveFiles(await bundlePage(join(import.meta.dirname, 'testing/page.ts')));
  browser = await launching;
  tab = await browser.newPage({ viewport: { width: 500, height: 400 }, deviceScaleFactor: 3, hasTouch: true });
  pageErrors = collectPageErrors(tab);
  devtools = await tab.context().newCDPSession(tab);
  await tab.goto(site.url);
});

afterEach(async () => {
  await tab.evaluate(() => (session.unmount(), box.replaceChildren(), localStorage.clear()));
  expect(pageErrors.splice(0)).toEqual([]);
});

afterAll(async () => {
  await browser?.close();
  site?.close();
});

const startGame = (options?) => tab.evaluate((options) => start(options), options);
const advance = (ticks) => tab.evaluate((ticks) => run(ticks), ticks);
const waitUntil = (getValue) => expect.poll(getValue, { timeout: 20_000 });
const evaluate = (expression) => tab.evaluate(expression);
const sendKeys = async (...steps) => {
  for (const step of steps)
    await tab.keyboard[{ '+': 'down', '-': 'up' }[step[0]] ?? 'press'](step.replace(/^[+-]/, ''));
};
/** The log's input lines, without the aim. */
async function readInputLines() {
  const lines = [];
  for (const [, count, rest] of (await evaluate('String(session.host.recorder)')).matchAll(/^(\d+|do)( .*)/gm)) {
    const held = rest.replace(/ aim\S+/g, '') || ' -';
    if (count !== 'do' && lines.at(-1)?.held === held) lines.at(-1).count += Number(count);
    else lines.push({ count: Number(count) || count, held });
  }
  return lines.map(({ count, held }) => count + held);
}
const dispatchTouch = (type, ...points) =>
  devtools.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
const getCentre = (selector) =>
  tab.evaluate((selector) => {
    const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  }, selector);

describe('a mounted game', () => {
  test('draws on WebGL at no more than twice the CSS size, and logs each size of the view', async () => {
    await startGame();
    expect(await evaluate('(({ width, height }) => [width, height])(box.querySelector("canvas"))')).toEqual([800, 600]);
    expect(await evaluate('box.querySelector("canvas").getContext("webgl2") instanceof WebGL2RenderingContext')).toBe(
      true,
    );
    await advance(2);
    await evaluate('box.style.width = "150px"');
    await waitUntil(() => evaluate('run(1), String(session.host.recorder)')).toMatch(
      /view 133x100\n[^]*view 100x200\n/,
    );
  });

  test('suspends outside the viewport and in a hidden tab, and does not catch up afterwards', async () => {
    await startGame();
    const hide = (hidden) =>
      evaluate(`Object.defineProperty(document, 'hidden', { value: ${hidden}, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'))`);
    const frames = () =>
      evaluate('{ let count = 0; const stop = session.onFrame(() => count++); run(0); stop(); count }');
    for (const [away, back] of [
      [() => evaluate('scrollTo(0, 1000)'), () => evaluate('scrollTo(0, 0)')],
      [() => hide(true), () => hide(false)],
    ]) {
      await away();
      await waitUntil(frames).toBe(0);
      await sendKeys('Space');
      await advance(600);
      await back();
      await waitUntil(frames).toBe(1);
    }
    await advance(4);
    expect(await readInputLines()).toEqual(['4 -']);
  });

  test('pauses while its WebGL context is lost', async () => {
    await startGame();
    const changeContextState = (state, method) =>
      evaluate(`new Promise((resolve) => {
        const canvas = box.querySelector('canvas');
        globalThis.loseContextExtension ??= canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
        canvas.addEventListener('webglcontext${state}', () => setTimeout(resolve));
        loseContextExtension.${method}();
      })`);
    await changeContextState('lost', 'loseContext');
    await advance(5);
    await changeContextState('restored', 'restoreContext');
    await advance(2);
    expect(await readInputLines()).toEqual(['2 -']);
  });

  test('frees its element, styles, listeners, frames and WebGL context on unmount', async () => {
    const getListenerTypes = async (expression) => {
      const { result } = await devtools.send('Runtime.evaluate', { expression });
      const { listeners } = await devtools.send('DOMDebugger.getEventListeners', { objectId: result.objectId });
      return listeners.map(({ type }) => type).sort();
    };
    const listeners = async () => [await getListenerTypes('window'), await getListenerTypes('document')];
    const before = await listeners();
    await startGame();
    await evaluate('addPauseMenu(session), openControlsMenu(session), session.style("p {}"), 0');
    expect(await listeners()).not.toEqual(before);
    await evaluate('globalThis.gl = box.querySelector("canvas").getContext("webgl2"), session.unmount()');
    expect(await listeners()).toEqual(before);
    const left = '[box.childElementCount, document.adoptedStyleSheets.length, pendingFrames.size, gl.isContextLost()]';
    expect(await evaluate(left)).toEqual([0, 0, 0, true]);
  });

  test('displays a thrown error as text, and saves a log that reproduces it', async () => {
    await startGame();
    await advance(3);
    await sendKeys('KeyB');
    await advance(5);
    await advance(5);
    expect(await tab.getByRole('alert').textContent()).toContain('<b>Boom</b>');
    expect(pageErrors.splice(0)).toEqual([expect.stringContaining('Boom')]);
    const [x, y] = await getCentre('.retick-tool');
    const [download] = await Promise.all([tab.waitForEvent('download'), tab.mouse.click(x, y)]);
    expect(download.suggestedFilename()).toBe('toy.replay');
    const log = parseLog(Buffer.concat(await (await download.createReadStream()).toArray()), 'toy.replay');
    expect(log.ticks).toBe(4);
    expect(() => new Player(game, log).run()).toThrow('Boom');
    await evaluate('session.restart(), run(2)');
    expect(await readInputLines()).toEqual(['2 -']);
  });

  test('displays an error if WebGL is unavailable', async () => {
    const message = await tab.evaluate(async () => {
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = () => null;
      await start().catch(() => {});
      HTMLCanvasElement.prototype.getContext = getContext;
      return box.querySelector('[role=alert]').textContent;
    });
    expect(message).toContain('WebGL 2, which this browser does not offer');
  });

  test('lets a bot play until the first key, and again after the idle timeout', async () => {
    await evaluate('start({}, { attract: { bot: () => ({ x: -1 }), resumeAfter: 5 / 120 } })');
    await advance(3);
    await sendKeys('Space');
    await advance(10);
    expect(await readInputLines()).toEqual(['3 x=-1', '1 jump', '5 -', '4 x=-1']);
  });

  test('can show a replay without dispatching events, branch from it, and swap its page', async () => {
    await evaluate(
      'globalThis.eventTicks = [], start({ page: (pageSession) => pageSession.on("jumped", ({ tick }) => eventTicks.push(tick)) })',
    );
    await sendKeys('Space', 'Space');
    await advance(8);
    await tab.evaluate(() => {
      const player = new globalThis.Player(session.game, session.host.recorder.log, { cosmetics: true });
      session.host.show({ world: player.world, advance: () => (player.seek(2), 1) });
      run(6);
      session.command('earn', 1);
      session.host.takeOver(new session.host.recorder.constructor(player));
      return session.host.setPage(undefined);
    });
    await sendKeys('Space');
    await advance(1);
    expect(await readInputLines()).toEqual(['1 jump', '1 -', '1 jump']);
    expect(await evaluate('eventTicks')).toEqual([1, 3]);
  });
});

describe('the page UI', () => {
  test('collapses its toolbar to clickable tabs during play, expands it for a pause, and can move it', async () => {
    await startGame();
    await sendKeys('KeyZ');
    await tab.mouse.move(450, 390);
    const measureToolAfter = (action) =>
      evaluate(`{ ${action}; const tool = [...box.querySelectorAll(".retick-tool")].at(-1);
        for (const animation of document.getAnimations()) animation.finish();
        const { x, y, width, height, bottom } = tool.getBoundingClientRect();
        ({ x, height, bottom, isHit: document.elementFromPoint(x + width / 2, y + height / 2) === tool }) }`);
    expect(await measureToolAfter('run(300)')).toMatchObject({ bottom: 8, isHit: true });
    const moved = await measureToolAfter('session.toolbar.place("bottom-left"), session.pause(), run(1)');
    expect(moved).toEqual({ x: 8, height: 28, bottom: 296, isHit: true });
  });

  test('retains the last run with user input across restarts', async () => {
    await startGame();
    await sendKeys('Space');
    await evaluate('run(3), session.restart(), run(5), session.restart()');
    const saving = tab.waitForEvent('download');
    await tab.getByText('Save last run').dispatchEvent('click');
    const log = parseLog(Buffer.concat(await (await (await saving).createReadStream()).toArray()), 'last');
    const player = new Player(game, log);
    expect([log.ticks, player.run(), player.world.probe('purse.jumps')]).toEqual([3, [], 1]);
  });

  test('shows no bars when it is resized during a pause', async () => {
    await startGame();
    await evaluate('session.pause(), box.style.width = "150px"');
    const corner = () =>
      tab.evaluate(() => {
        run(1);
        const canvas = box.querySelector('canvas');
        const ctx = new OffscreenCanvas(1, 1).getContext('2d');
        ctx.drawImage(canvas, 0, 0);
        return [canvas.width, ...ctx.getImageData(0, 0, 1, 1).data];
      });
    await waitUntil(corner).toEqual([300, 0, 0, 255, 255]);
  });

  test("prompts for a player's control by number or by prefix", async () => {
    await evaluate(
      `start({}, { players: 2, actions: { ...options.actions, fire: { kind: 'button', bindings: ['KeyF', 'p2.Enter'] } } })`,
    );
    await sendKeys('KeyF');
    const prompts = await tab.evaluate(() =>
      [['fire'], ['fire', 1], ['fire', 2], ['p2.fire']].map(
        (args) => session.controls.promptElement(...args).textContent,
      ),
    );
    expect(prompts).toEqual(['F', 'F', 'Enter', 'Enter']);
  });
});

describe('the keyboard', () => {
  test('logs a quick tap whether the next frame runs 0, 1 or 8 ticks', async () => {
    await startGame();
    for (const ticks of [0, 1, 8]) {
      await sendKeys('Space');
      await advance(ticks);
      await advance(9 - ticks);
    }
    expect(await readInputLines()).toEqual(['1 jump', '8 -', '1 jump', '8 -', '1 jump', '8 -']);
  });

  test('is released on focus loss, and when Meta or the context menu suppresses the keyup', async () => {
    await startGame();
    const releaseTriggers = [
      () => evaluate('dispatchEvent(new Event("blur"))'),
      () => sendKeys('Meta'),
      () => tab.dispatchEvent('.retick', 'contextmenu'),
      () => tab.focus('input'),
    ];
    for (const triggerRelease of releaseTriggers) {
      await sendKeys('+KeyD');
      await advance(2);
      await triggerRelease();
      await advance(2);
      await sendKeys('-KeyD');
    }
    expect(await readInputLines()).toEqual(releaseTriggers.flatMap(() => ['2 x=1', '2 -']));
  });

  test('consumes only bound keys, only when focused, and not in a chord or a text field', async () => {
    await startGame({ focus: false });
    await evaluate(`globalThis.preventedKeys = [], globalThis.recordKey = (event) => event.defaultPrevented && preventedKeys.push(event.code);
      addEventListener('keydown', recordKey), session.hud.append(document.createElement('textarea'))`);
    await sendKeys('KeyA');
    await tab.focus('textarea');
    await sendKeys('KeyW', 'Space');
    await tab.focus('.retick');
    await sendKeys('Control+KeyS', 'Alt+KeyD', 'Meta+KeyD', 'KeyQ', 'KeyZ');
    await advance(2);
    expect(
      await evaluate('removeEventListener("keydown", recordKey), [preventedKeys, box.querySelector("textarea").value]'),
    ).toEqual([['KeyZ'], 'w ']);
    expect(await readInputLines()).toEqual(['1 jump', '1 -']);
  });

  test('jumps, and does not click again, after a toolbar button was clicked', async () => {
    await startGame({ focus: false });
    // Leaves touch mode, whose toolbar is compact, without taking the focus.
    await tab.dispatchEvent('.retick', 'keydown', { code: 'F9' });
    await evaluate('globalThis.changes = [], session.toolbar.toggle("T", true, (isOn) => changes.push(isOn)), 0');
    await tab.mouse.click(...(await getCentre('[aria-pressed]')));
    await sendKeys('Space');
    await advance(1);
    expect([await evaluate('changes'), await readInputLines()]).toEqual([[false], ['1 jump']]);
  });
});

describe('pointers', () => {
  test('aim in world coordinates, and a mouse button is released outside the game', async () => {
    await startGame();
    const aimAt = async (x, y) => {
      await tab.mouse.move(x, y);
      return evaluate('run(1), ["aimX", "aimY"].map((name) => session.world.input.axis(name))');
    };
    // Until the pointer moves: a quarter of a view that is 133 wide, ahead of the player.
    const [ahead, below] = await evaluate(`run(1), ['x', 'y'].map((axis) =>
      session.world.input.axis('aim' + axis.toUpperCase()) - session.world.find('player')[axis])`);
    expect([ahead, below]).toEqual([133 / 4, 0]);
    // 300 CSS pixels show 100 units.
    const [from, to] = [await aimAt(200, 150), await aimAt(260, 120)];
    expect(to[0] - from[0]).toBeCloseTo(20, 2);
    expect(to[1] - from[1]).toBeCloseTo(-10, 2);
    await tab.mouse.down();
    await tab.mouse.move(480, 380);
    expect(await evaluate('run(1), session.world.input.held("fire")')).toBe(true);
    await tab.mouse.up();
    expect(await evaluate('run(1), session.world.input.held("fire")')).toBe(false);
  });

  test('press with a pen as with a mouse, and a touch release affects neither', async () => {
    await startGame();
    for (const pointerType of ['mouse', 'pen']) {
      const send = (type, buttons) =>
        devtools.send('Input.dispatchMouseEvent', { type, x: 200, y: 150, button: 'left', buttons, pointerType });
      await send('mousePressed', 1);
      await evaluate(`session.element.dispatchEvent(new PointerEvent('lostpointercapture', { pointerType: 'touch' }))`);
      await advance(3);
      await send('mouseReleased', 0);
      await advance(2);
    }
    expect(await readInputLines()).toEqual(['3 fire', '2 -', '3 fire', '2 -']);
  });

  test('prevent the default action of a bound middle button', async () => {
    await evaluate(
      `start({}, { actions: { ...options.actions, fire: { kind: 'button', bindings: ['MouseMiddle'] } } })`,
    );
    const reachesBrowser = (button) =>
      evaluate(`session.element.dispatchEvent(new MouseEvent('mousedown', { button: ${button}, cancelable: true }))`);
    expect([await reachesBrowser(0), await reachesBrowser(1)]).toEqual([true, false]);
  });

  test('operate the stick and a button simultaneously, and are released on cancel or lost capture', async () => {
    await startGame();
    const held = () => evaluate('run(2), [session.world.input.axis("x"), session.world.input.axis("jump")]');
    const [[x, y], jump] = [await getCentre('.retick-stick'), await getCentre('[data-control=jump]')];
    await dispatchTouch('touchStart', [x, y], jump);
    await dispatchTouch('touchMove', [x + 120, y], [jump[0], jump[1] - 150]);
    await waitUntil(held).toEqual([1, 1]);
    await dispatchTouch('touchCancel');
    expect(await held()).toEqual([0, 0]);

    await evaluate(
      'box.addEventListener("gotpointercapture", (event) => (globalThis.captureEvent = event), { once: true })',
    );
    await dispatchTouch('touchStart', jump);
    await dispatchTouch('touchMove', [jump[0] - 20, jump[1]]);
    await waitUntil(() => evaluate('globalThis.captureEvent !== undefined')).toBe(true);
    expect(await held()).toEqual([0, 1]);
    await evaluate('captureEvent.target.releasePointerCapture(captureEvent.pointerId)');
    await dispatchTouch('touchMove', [jump[0] - 40, jump[1]]);
    await waitUntil(held).toEqual([0, 0]);
    await dispatchTouch('touchEnd');
  });

  test('scroll the page with a swipe over the canvas', async () => {
    await startGame();
    await dispatchTouch('touchStart', [200, 160]);
    for (const y of [130, 100, 70, 69]) await dispatchTouch('touchMove', [200, y]);
    await dispatchTouch('touchCancel');
    await waitUntil(() => evaluate('scrollY')).toBeGreaterThan(20);
  });
});

describe('menus', () => {
  const openShop = () =>
    tab.evaluate(() => {
      const earn = { label: '<i>Earn</i>', keepOpen: true, select: () => session.command('earn', 5) };
      const items = () => [{ ...earn, disabled: session.world.probe('purse.coins') >= 10 }, { label: 'Leave' }];
      openMenu(session, { title: 'Shop', text: () => `${session.world.probe('purse.coins')} coins`, items });
      run(50);
    });

  test('block input, pause, log their commands, and leak no key on close', async () => {
    await startGame();
    await sendKeys('+KeyD');
    await advance(2);
    await openShop();
    for (let count = 0; count < 3; count++) {
      await sendKeys('Enter');
      await advance(8);
    }
    expect(await tab.getByRole('dialog').textContent()).toBe('Shop10 coins<i>Earn</i>Leave');
    await sendKeys('ArrowDown', '+Space', '+Space');
    await advance(3);
    await sendKeys('-Space', '-KeyD', 'Space');
    await advance(1);
    expect(await readInputLines()).toEqual(['2 x=1', 'do earn 5', '1 -', 'do earn 5', '4 -', '1 jump']);
  });

  test('opened by a game event ignore input during the grace period, and respect closable', async () => {
    await startGame();
    for (const closable of [true, false]) {
      await evaluate(`{ run(1); const stop = session.on('jumped', () => {
        stop();
        globalThis.menu = openMenu(session, { title: 'Won', closable: ${closable}, items: [{ label: 'Again' }] });
      }) }`);
      await sendKeys('Space');
      await evaluate('run(3), run(15)');
      await sendKeys('Enter', 'Escape');
      expect(await evaluate('box.querySelector(".retick-item").click(), run(36), menu.isOpen')).toBe(true);
      await sendKeys('Escape');
      expect(await evaluate('menu.isOpen')).toBe(!closable);
    }
    await sendKeys('Enter');
    expect(await evaluate('menu.isOpen')).toBe(false);
  });

  test('accept a gamepad, and prompts track the device', async () => {
    await startGame();
    await evaluate('session.hud.append(session.controls.promptElement("jump"))');
    const press = (index) =>
      tab.evaluate((index) => {
        for (const pressed of [true, false]) {
          const buttons = Object.assign([], { [index]: { pressed, value: +pressed } });
          navigator.getGamepads = () => [null, { index: 1, connected: true, mapping: 'standard', axes: [], buttons }];
          run(1);
        }
      }, index);
    const [A, DOWN] = [0, 13];
    await openShop();
    for (const button of [A, DOWN, A, A]) await press(button);
    expect(await readInputLines()).toEqual(['do earn 5', '3 -', '1 jump', '1 -']);
    expect(await tab.textContent('kbd')).toBe('A');
    await sendKeys('KeyZ');
    expect(await tab.textContent('kbd')).toBe('Space');
  });

  test('rebind a key, which persists across mounts', async () => {
    await evaluate('start({ page: addPauseMenu })');
    await sendKeys('Escape', 'ArrowDown', 'Enter', 'KeyS', 'KeyS', 'KeyS', 'KeyS', 'Enter', 'KeyJ', 'Escape', 'Escape');
    expect(await evaluate('[session.host.isPaused, session.controls.prompt("jump")]')).toEqual([false, 'J']);
    await evaluate('session.unmount()');
    await startGame();
    for (const key of ['KeyZ', 'KeyJ']) {
      await sendKeys(key);
      await advance(2);
    }
    expect(await readInputLines()).toEqual(['2 -', '1 jump', '1 -']);
  });
});

test.each([
  ['start({ sead: 1 })', 'mount has no option "sead". Did you mean "seed"?'],
  ['start({ into: { contianer: 1 } })', 'Did you mean "container"?'],
  ['session.restart({ levle: "room" })', 'restart has no option "levle". Did you mean "level"?'],
  ['openMenu(session, { title: "", items: [], closeable: false })', 'Did you mean "closable"?'],
  ['openMenu(session, { title: "", items: () => [{ label: "", selct() {} }] })', 'Did you mean "select"?'],
  ['addPauseMenu(session, { item: [] })', 'Did you mean "items"?'],
  ['addPauseMenu(session, { items: [{ lable: "" }] })', 'Did you mean "label"?'],
  ['addSound(session, { event: {} })', 'Did you mean "events"?'],
  ['addSound(session, { music: { file: new URL(location), volum: 1 } })', 'Did you mean "volume"?'],
  ['savedGame(session, "save", { onFailur() {} })', 'Did you mean "onFailure"?'],
  ['savedGame(session, { slot: "a" })', 'slot must be a string, got {"slot":"a"}'],
  ['savedGame(session).startNewGame({ sead: 1 })', 'Did you mean "seed"?'],
])('%s is rejected', async (expression, message) => {
  await startGame();
  await expect(evaluate(expression)).rejects.toThrow(message);
  expect(await evaluate('[session.host.isPaused, box.querySelector(".retick-menu")]')).toEqual([false, null]);
});

test('a browser without a required built-in is told that it is too old', async () => {
  const oldTab = await browser.newPage();
  await oldTab.addInitScript(() => delete Uint8Array.fromBase64);
  await oldTab.goto(site.url);
  await expect(oldTab.evaluate(() => start())).rejects.toThrow('it has no Uint8Array.fromBase64');
  expect(await oldTab.getByText(/This browser is too old.*Safari 18\.4/).isVisible()).toBe(true);
  await oldTab.close();
  await startGame();
});
