// The names by which tasks ask for each kind of model. Checkpoints store them.

export const ARENA_GAME = 'arena-game';
export const ZOMBIE_GAME = 'zombies';
export const USER_MODEL = 'model-file';

/** The label by which a task refers to the user's model file. */
export const MODEL_LABEL = 'model';
