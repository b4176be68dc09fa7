# TypeScript 7 cannot resolve packages through Plug'n'Play.
nodeLinker: node-modules
