import { Camera, type World } from '#core';
import { getCameraTarget } from '#core/view';

/** The aim point before any pointer event: a quarter of the view width ahead of the camera target. */
export function getDefaultAim(world: World): { x: number; y: number } {
  const camera = world.get(Camera);
  const target = getCameraTarget(world);
  if (!target) return { x: camera.x, y: camera.y };
  return { x: target.x + (camera.facing * camera.viewWidth) / camera.zoom / 4, y: target.y };
}
