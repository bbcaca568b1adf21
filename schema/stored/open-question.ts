/** What a specialist's latest reply asked, or may have asked. A short answer goes to them, whoever spoke last. */
export interface OpenQuestion {
  specialist: string;
  concern: string;
  text: string;
  seq: number;
  /** The customer has written since. */
  wasPassedOver?: true;
}
