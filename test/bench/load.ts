// Holds many busy chats, or many idle streams, on one built server.
import { busyChats } from "./load/chats.ts";
import { idleStreams } from "./load/streams.ts";

const [name = "chats", ...sizes] = process.argv.slice(2);
const run = { chats: busyChats, streams: idleStreams }[name];
if (!run) throw new Error("Usage: load chats [COUNT] [SECONDS] [EVERY] | load streams [COUNT] [WAIT]");
if (!(await run(...sizes.map(Number)))) process.exitCode = 1;
