/** Something the operator must put right. Its message says what, holds no secret, and is shown without a stack. */
export class StartupError extends Error {}
