// What a count or a training has where nothing else is asked for.

export const COUNT_DEFAULTS = { unit: "character", context: 3, smoothing: 0 } as const;

export const TRAIN_DEFAULTS = { steps: 1500, seed: "0", width: 64, layers: 2, window: 64 };

/** The step at which a round ends, counting rounds from 1. */
export const endOfRound = (steps: number, round: number): number => steps * 2 ** (round - 1);
