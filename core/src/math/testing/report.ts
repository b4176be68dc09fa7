// Prints the worst error of each portable function: the table in docs/maths.md.
import { FUNCTION_NAMES, listWorstCaseAngles, sampleInputs, findMaxError } from './accuracy.ts';

const INPUTS_PER_FUNCTION = 200_000;

for (const name of FUNCTION_NAMES) {
  const worstCases = ['sin', 'cos', 'tan'].includes(name) ? listWorstCaseAngles() : [];
  const { ulps, args } = findMaxError(name, [...sampleInputs(name, INPUTS_PER_FUNCTION), ...worstCases]);
  console.log(`${ulps.toFixed(2)} ulp  ${name}(${args.join(', ')})`);
}
