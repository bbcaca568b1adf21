import { createContext } from "preact";

/** True around a playground's transcript, where no receipt or ticket is real. */
export const Simulated = createContext(false);
