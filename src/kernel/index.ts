export { Interrupt, type Process, ProcessError } from './process.js';
export type { ScheduledEvent } from './scheduled-event.js';
export { type EventOptions, type RunResult, Simulation, type SimulationOptions } from './simulation.js';
export type { Steps, Wait } from './wait.js';
