import * as fc from 'fast-check';

// Property tests are seeded, so a failing run can be repeated. RETICK_SEED tries other cases.
fc.configureGlobal({ seed: Number(process.env.RETICK_SEED ?? 120) });
