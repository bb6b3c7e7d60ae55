// The names by which tasks ask for each kind of model. Checkpoints store them.

export const ARENA_GAME = 'arena-game';
export const ZOMBIE_GAME = 'zombies';
export const USER_MODEL = 'model-file';

/** How tasks name the one file of a model's experiment. */
export const MODEL_LABEL = 'model';
