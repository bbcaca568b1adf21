import { createInterface } from "node:readline";
import { StartupError } from "../../ports/startup-error.ts";

interface Question {
  flag: string;
  text: string;
  fallback?: string;
  /** The answer in its proper form, or null when it is not what `expected` says. */
  read(answer: string): string | null;
  expected: string;
}

export type Form = Pick<Question, "read" | "expected">;

export function matching(pattern: RegExp, expected: string): Form {
  return { expected, read: (answer) => pattern.exec(answer.toLowerCase())?.[1] ?? null };
}

export function oneOf(...choices: string[]): Form {
  return matching(new RegExp(`^(${choices.join("|")})$`), `one of ${choices.join(", ")}`);
}

/** Secrets are never asked for, so none lands in a file or the shell's history. */
export function secret(name: string): string {
  return `\${${name}}`;
}

export interface Interview {
  /** What a flag asks for, in lower case. Null if nothing. */
  given(flag: string): string | null;
  ask(question: Question): Promise<string>;
  close(): void;
}

/** A flag answers its question. The rest are asked at a terminal; elsewhere they take their default, or fail. */
export function startInterview(flags: Record<string, unknown>, interactive: boolean): Interview {
  const terminal = interactive ? createInterface({ input: process.stdin, output: process.stdout }) : null;
  // The iterator keeps lines that are typed or pasted ahead of their question.
  const lines = terminal?.[Symbol.asyncIterator]();
  return {
    async ask({ flag, text, fallback, read, expected }) {
      const given = flags[flag];
      if (typeof given === "string" || !terminal || !lines) {
        const answer = read(typeof given === "string" ? given.trim() : (fallback ?? ""));
        if (answer !== null) return answer;
        throw new StartupError(`--${flag} ${given === undefined ? "is needed:" : "must be"} ${expected}.`);
      }
      for (;;) {
        terminal.setPrompt(`${text}${fallback ? ` [${fallback}]` : ""}: `);
        terminal.prompt();
        const line = await lines.next();
        if (line.done) throw new StartupError("\nStopped. Nothing was written.");
        const answer = read(line.value.trim() || (fallback ?? ""));
        if (answer !== null) return answer;
        console.log(`  That must be ${expected}.`);
      }
    },
    given(flag) {
      const answer = String(flags[flag] ?? "none")
        .trim()
        .toLowerCase();
      return answer === "none" ? null : answer;
    },
    close: () => terminal?.close(),
  };
}
