export type { ArrivalOptions, Arrivals } from './arrivals.js';
export type { RaceResult, ResultOf } from './combined.js';
export type { Waiting } from './deadlock.js';
export type { LevelStatistics } from './monitors/gauge.js';
export { type Bin, Histogram } from './monitors/histogram.js';
export { Level } from './monitors/level.js';
export type { PeriodStatistics } from './monitors/periods.js';
export { State, type StateOptions } from './monitors/state.js';
export { Table } from './monitors/table.js';
export { Tally, type TallyOptions, type TallyStatistics } from './monitors/tally.js';
export type { Series, TrackOptions } from './monitors/track.js';
export type { PaceOptions } from './pace.js';
export { Interrupt, type Process, ProcessError } from './process.js';
export type { AssignOptions } from './resources/assignment.js';
export type { BreakOptions } from './resources/breaks.js';
export { Container, type ContainerOptions } from './resources/container.js';
export type { ResourceStatistics } from './resources/facility.js';
export { type Lease, Preempted } from './resources/lease.js';
export type {
  AcquireOptions,
  Claim,
  QueueLimits,
  TakeDownOptions,
  TimedUseOptions,
  UseOptions,
} from './resources/lender.js';
export type { Member, MemberOptions, MemberStatistics } from './resources/member.js';
export { type Need, Pool, type PoolLease, type PoolOptions, type PoolStatistics } from './resources/pool.js';
export { Queue, type QueueStatistics } from './resources/queue.js';
export { Resource, type ResourceOptions } from './resources/resource.js';
export type { Choose, SkillStatistics } from './resources/skill.js';
export type { ContainerStatistics, SideStatistics } from './resources/stock.js';
export { Store, type StoreOptions, type StoreStatistics } from './resources/store.js';
export type { Service } from './resources/timed-use.js';
export type { WaitStatistics } from './resources/waits.js';
export { type Route, Routes, type RoutesOptions } from './routes.js';
export type { RunResult } from './run-result.js';
export type { ScheduledEvent } from './scheduled-event.js';
export { Signal } from './signal.js';
export { type EventOptions, Simulation, type SimulationOptions } from './simulation.js';
export { Conveyor, type ConveyorOptions, type RideOptions } from './space/conveyor.js';
export {
  type ChooseVehicle,
  type DrivingStatistics,
  Fleet,
  type FleetOptions,
  type FleetStatistics,
  type VehicleStatistics,
} from './space/fleet.js';
export {
  type CellType,
  type CellValue,
  Grid,
  type GridCell,
  type GridOptions,
  type Neighbourhood,
} from './space/grid.js';
export type { Journey, JourneyOptions } from './space/journey.js';
export { type PathOptions, Site, type SiteOptions } from './space/site.js';
export type { FreeVehicle } from './space/vehicle.js';
export type { Steps, Wait } from './wait.js';
