export { findRoute, type RouteStep } from './find-route.ts';
export { RouteFollower } from './route-follower.ts';
