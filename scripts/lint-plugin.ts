// Our oxlint rules. The main one is for simulation code: no clock, no unseeded randomness, and no
// arithmetic that engines round differently.
interface Node {
  name?: string;
  operator?: string;
  object?: Node;
  property?: Node;
  callee?: Node;
  expression?: Node;
}

interface Context {
  report(problem: { node: Node; message: string }): void;
}

const EXACT_MATH = /^(abs|ceil|clz32|floor|fround|imul|max|min|round|sign|sqrt|trunc|[A-Z_\d]+)$/;
const CLOCKS = new Set(['Date', 'Temporal', 'performance', 'setTimeout', 'setInterval']);

function create(context: Context): Record<string, (node: Node) => void> {
  const banPower = (node: Node): void => {
    if (node.operator?.startsWith('**')) context.report({ node, message: '`**` differs between engines. Use pow.' });
  };
  const banClock = (node: Node): void => {
    const name = (node.object ?? node.callee)?.name ?? '';
    if (CLOCKS.has(name)) context.report({ node, message: `${name} reads the clock. Count ticks.` });
  };
  return {
    BinaryExpression: banPower,
    AssignmentExpression: banPower,
    CallExpression: banClock,
    NewExpression: banClock,
    MemberExpression(node) {
      banClock(node);
      const name = node.property?.name ?? '';
      if (node.object?.name !== 'Math' || EXACT_MATH.test(name)) return;
      context.report({ node, message: `Math.${name} does not replay. Use Retick's own maths or world.random.` });
    },
  };
}

/** `fc.assert` returns a promise, and a test that drops it passes whatever the property does. */
function awaitProperties(context: Context): Record<string, (node: Node) => void> {
  return {
    ExpressionStatement(node) {
      const callee = node.expression?.callee;
      if (callee?.object?.name === 'fc' && callee.property?.name === 'assert')
        context.report({ node, message: 'Await fc.assert.' });
    },
  };
}

export default {
  meta: { name: 'retick' },
  rules: { deterministic: { create }, 'await-properties': { create: awaitProperties } },
};
