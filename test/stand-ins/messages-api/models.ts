interface ModelRules {
  /** The accepted values of `thinking.type`. The first is the default. */
  thinking: string[];
  forcedToolChoice: boolean;
  refusesEffort?: true;
  /** The shortest prefix that is cached, in tokens, where it is not 512. */
  minimumCached?: number;
}

/** Only models whose rules are on record. Any other id is refused, so that a typo cannot pass. */
export const MODELS: Record<string, ModelRules> = {
  "claude-haiku-4-5": {
    thinking: ["disabled", "enabled"],
    forcedToolChoice: true,
    refusesEffort: true,
    minimumCached: 4096,
  },
  "claude-haiku-5-5": { thinking: ["adaptive", "disabled"], forcedToolChoice: true },
  "claude-sonnet-5-5": { thinking: ["adaptive", "between_tools"], forcedToolChoice: false },
  "claude-sonnet-5-6": { thinking: ["adaptive"], forcedToolChoice: false },
  "claude-opus-5-6": { thinking: ["adaptive"], forcedToolChoice: false },
  // Made up. It stands for a model that is released after Handrail's price list.
  "claude-sample-9": { thinking: ["adaptive"], forcedToolChoice: false },
};
