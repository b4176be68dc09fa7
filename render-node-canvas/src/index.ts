export { compareFrames, compareWithPng, type Difference, diffImage, type Tolerance } from './compare.ts';
export { Compositor, type CompositorOptions } from './compositor/compositor.ts';
export { createFrame, type Frame } from './frame.ts';
export { encodePng, readPng } from './png/png.ts';
