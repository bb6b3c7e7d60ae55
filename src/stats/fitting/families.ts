import * as estimators from './estimators.js';
import * as laws from './laws.js';

/** The distributions that can be fitted, by their names on a random stream. */
export type FamilyName = keyof typeof estimators;

/** The families that begin at 0, and so can be shifted, or have a share of zeros. */
export const FROM_ZERO: readonly FamilyName[] = ['exponential', 'lognormal', 'gamma', 'weibull'];
export const CONTINUOUS: readonly FamilyName[] = [...FROM_ZERO, 'normal', 'uniform', 'beta', 'triangular', 'pert'];
export const COUNTS: readonly FamilyName[] = ['poisson', 'geometric', 'negativeBinomial'];

export const lawOf = (family: FamilyName, parameters: laws.Parameters): laws.Law =>
  // biome-ignore lint/performance/noDynamicNamespaceImportAccess: a fit tries every family
  laws.adjusted(laws[family](parameters), parameters);

// biome-ignore lint/performance/noDynamicNamespaceImportAccess: a fit tries every family
export const estimatorOf = (family: FamilyName): estimators.Estimator => estimators[family];
