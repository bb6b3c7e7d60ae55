declare module 'events/events.js' {
  const EventEmitter: unknown;
  export default EventEmitter;
}
