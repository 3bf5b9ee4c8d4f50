export type { Strategy } from './game/box.ts';
export type { Interval } from './game/estimate.ts';
export { type Answer, type Estimate, type EstimateOptions, type GoalType, JobFailed } from './library/estimate.ts';
export { defineGame, type Game, type GameDefinition, type GameOptions, readGame } from './library/game.ts';
export { type FileOptions, previewFile } from './library/game-file.ts';
export type { Queries, QueryInput, QueryReply } from './library/queries.ts';
export { Problem } from './problem.ts';
export type { JobReply as Job } from './schemas/job.ts';
export type { SimulateFunction } from './simulators/local/function.ts';
