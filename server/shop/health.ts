import type { Disk } from "../ports/platform.ts";
import type { Timetable } from "./timetable.ts";

export class Health {
  readonly #disk: Disk;
  readonly #timetable: Timetable;

  constructor(disk: Disk, timetable: Timetable) {
    this.#disk = disk;
    this.#timetable = timetable;
  }

  check(): { writable: boolean; stalled: boolean } {
    return { writable: this.#disk.isWritable(), stalled: this.#timetable.stalled };
  }
}
