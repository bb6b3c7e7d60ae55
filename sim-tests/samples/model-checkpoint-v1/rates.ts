export const MEAN_VISIT = 9;
