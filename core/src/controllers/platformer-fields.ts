import type { Body } from '../physics/index.ts';
import { bool, float, hidden, int, optional, states, timer, tunable } from '../state/index.ts';
import type { Self, SelfOf } from '../world/index.ts';

const NON_NEGATIVE = { min: 0 };
const RATIO = { min: 0, max: 1 };
const SECONDS = { min: 0, max: 60 };

/** Speeds are in px/s and accelerations in px/s². A time or a speed of 0 disables its move. */
export const platformerFields = {
  maxRun: tunable(260, NON_NEGATIVE),
  accel: tunable(2400, NON_NEGATIVE),
  friction: tunable(2000, NON_NEGATIVE),
  airAccel: tunable(1600, NON_NEGATIVE),
  airFriction: tunable(600, NON_NEGATIVE),
  gravity: tunable(1800, NON_NEGATIVE),
  maxFall: tunable(900, NON_NEGATIVE),
  jumpSpeed: tunable(640, NON_NEGATIVE),
  /** Above 0, this overrides `jumpSpeed`. */
  jumpHeight: tunable(0, NON_NEGATIVE),
  /** Above 0, this overrides `gravity`. */
  timeToApex: tunable(0, SECONDS),
  /** How long after running off a ledge a jump still works. */
  coyoteTime: tunable(0.1, SECONDS),
  /** How long a press of jump or dash is buffered. */
  bufferTime: tunable(0.12, SECONDS),
  /** Multiplies gravity while rising with jump released. 1 disables it. */
  lowJumpMult: tunable(3, NON_NEGATIVE),
  /** Multiplies the upward speed, once, when jump is released. 1 disables it. */
  jumpCut: tunable(1, RATIO),
  /** Multiplies gravity while jump is held and the vertical speed is under `apexSpeed`. 1 disables it. */
  apexGravityMult: tunable(1, NON_NEGATIVE),
  apexSpeed: tunable(70, NON_NEGATIVE),
  /** The maximum horizontal correction, in pixels, that moves a jump past the corner of a ceiling. */
  cornerCorrection: tunable(6, NON_NEGATIVE),
  /** The ratio of a platform's velocity that the body keeps on leaving it. */
  platformMomentum: tunable(1, RATIO),
  /** 1 lets down and jump drop through one-way platforms. */
  dropThrough: tunable(1, RATIO),
  airJumps: tunable(0, NON_NEGATIVE),
  /** The maximum distance to a wall for a wall jump, in pixels. */
  wallReach: tunable(3, NON_NEGATIVE),
  wallSlideSpeed: tunable(0, NON_NEGATIVE),
  wallJumpSpeed: tunable(0, NON_NEGATIVE),
  /** The speed away from the wall, and how long horizontal input is ignored. */
  wallJumpPush: tunable(260, NON_NEGATIVE),
  wallJumpLockTime: tunable(0.12, SECONDS),
  dashSpeed: tunable(0, NON_NEGATIVE),
  dashTime: tunable(0.15, SECONDS),
  dashCooldown: tunable(0.25, SECONDS),
  airDashes: tunable(1, NON_NEGATIVE),
  climbSpeed: tunable(150, NON_NEGATIVE),
  /** -1 makes it fall up, run on ceilings and jump down. It then cannot climb. */
  gravityDirection: optional(int(1, { min: -1, max: 1 })),

  /** The player whose input controls it, from 1 to 4. With 0, your code sets the next four fields. */
  player: int(1, { min: 0, max: 4 }),
  moveX: float(0, { min: -1, max: 1 }),
  moveY: float(0, { min: -1, max: 1 }),
  jump: bool(),
  dash: bool(),

  /** The animation state. */
  state: states(['idle', 'run', 'jump', 'fall', 'slide', 'dash', 'climb']),
  /** -1 for left or 1 for right. */
  facing: int(1, { min: -1, max: 1 }),
  /** In the air, the side on which a wall is within `wallReach`: -1, 1, or 0 for neither. */
  wallSide: int(0, { min: -1, max: 1 }),
  /** Each is true for the one tick on which it happens, and is also emitted as an event. */
  jumped: bool(),
  landed: bool(),
  dashed: bool(),
  /** The downward speed. On landing, this is the impact speed. */
  fallSpeed: float(),

  airTicks: int(),
  /** Whether it left the ground by a jump, a drop or a climb, which ends coyote time. */
  hasLeapt: bool(),
  /** Whether a dash or an external impulse moved it upwards during coyote time, which also ends coyote time. */
  wasLaunched: hidden(bool()),
  /** Whether it is ascending in a jump that releasing the button can shorten. */
  rising: bool(),
  isCut: bool(),
  sliding: bool(),
  climbing: bool(),
  wasGrounded: bool(),
  /** Whether it spawned overlapping a solid. It is cleared after the first physics step. */
  spawnedEmbedded: hidden(bool()),
  jumpWasHeld: bool(),
  dashWasHeld: bool(),
  jumpAge: int(),
  dashAge: int(),
  airJumpsUsed: int(),
  airDashesUsed: int(),
  ladders: int(),
  dashTicks: int(),
  dashWait: timer(),
  lockTicks: timer(),
  stunTicks: timer(),
  groundVx: float(),
  groundVy: float(),
  /** The velocity of the ladder that it is climbing. */
  ladderVx: float(),
  ladderVy: float(),
  /** The part of the horizontal velocity that was inherited from a platform. Air friction does not reduce it. */
  drift: float(),
};

export type PlatformerSelf = Self<typeof platformerFields>;
export type BodySelf = SelfOf<typeof Body>;
