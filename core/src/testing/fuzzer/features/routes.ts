import { Body, component, int, levelOf, Platformer, RouteFollower } from '../../../index.ts';
import { defineObjects, type Feature } from '../scene.ts';

/** Other features change tiles on most ticks, so most plans build a new graph, which is slow. */
const MAX_PLANS = 6;

/** Chases the oldest other body. */
const RouteChaser = component('RouteChaser', {
  fields: { planCount: int() },
  // After the behaviours that replace the controller.
  order: 89,
  update(self, world) {
    const { object } = self;
    const follower = object.maybe(RouteFollower);
    if (!follower) return;
    if (follower.status !== 'idle' && follower.elapsedTicks === 1) self.planCount++;
    const controller = object.maybe(Platformer);
    const isSupported = controller?.player === 0 && controller.gravityDirection >= 0 && !levelOf(world).streaming;
    const isChasing = isSupported && self.planCount < MAX_PLANS;
    follower.target = isChasing ? world.all(Body).find((body) => body.object !== object)?.object : undefined;
  },
});

export const ROUTE_FEATURES: readonly Feature[] = [
  defineObjects('routeFollower', 0.05, 1, (scene, random) => {
    const { tileSize } = scene;
    const tuning = { maxRun: 8 * tileSize, jumpHeight: random.pick([1.2, 2.2]) * tileSize, timeToApex: 0.15 };
    const parts = [Body(scene.pickShape(random)), Platformer({ player: 0, ...tuning }), RouteFollower(), RouteChaser()];
    scene.addObject('routeFollower', scene.pickPosition(random), ...parts);
  }),
];
