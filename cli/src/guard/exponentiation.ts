import { type ESTree, Visitor } from 'rolldown/utils';
import { InputError } from '#core/state';
import { formatPath } from '../io/files.ts';

type OperatorNode = ESTree.BinaryExpression | ESTree.AssignmentExpression;

/** Throws at a module's first `**` or `**=` that engines may round differently. Operators cannot be intercepted. */
export function rejectExponentiation(program: ESTree.Program, code: string, file: string): void {
  if (!code.includes('**')) return;
  const validateNode = (node: OperatorNode): void => {
    if (!node.operator.startsWith('**') || isExact(node)) return;
    const [left, right] = [node.left, node.right].map(({ start, end }) => code.slice(start, end).replace(/\s+/g, ' '));
    const replacement = `${node.operator === '**=' ? `${left} = ` : ''}pow(${left}, ${right})`;
    const line = code.slice(0, node.start).split(/\r\n?|\n/).length;
    const cause = `The result of ${node.operator} differs between engines. Use ${replacement}, with pow from "retick".`;
    throw new InputError(cause, formatPath(file), line);
  };
  new Visitor({ BinaryExpression: validateNode, AssignmentExpression: validateNode }).visit(program);
}

/** Engines compute a square by multiplication. If one operand is a BigInt, both are, or the operation throws. */
function isExact({ left, right }: OperatorNode): boolean {
  const exponent = unwrapParentheses(right);
  return (
    (exponent.type === 'Literal' && exponent.value === 2) || isBigInt(unwrapParentheses(left)) || isBigInt(exponent)
  );
}

function isBigInt(node: ESTree.Node): boolean {
  if (node.type === 'CallExpression') return node.callee.type === 'Identifier' && node.callee.name === 'BigInt';
  return node.type === 'Literal' && 'bigint' in node;
}

function unwrapParentheses(node: ESTree.Node): ESTree.Node {
  return node.type === 'ParenthesizedExpression' ? unwrapParentheses(node.expression) : node;
}
