/** Whether this build of the page has the readers of data files. See vite.config.ts. */
declare const READS_DATA: boolean;
