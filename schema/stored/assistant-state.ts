/** Of a chat that a customer's own assistant began. */
export interface AssistantState {
  visitorId: string;
  /** Somebody else has proved to be the customer since it did, so it gets nothing until it gives a new code. */
  locked?: boolean;
  /** Its latest tasks, oldest first. Each holds the events from `after` up to the next one's. */
  tasks: { after: number; canceled?: true }[];
  /** The latest of staff's replies that it has been given. */
  heard?: number;
  /** Events from before its last message that it had not been given then. */
  missed?: number[];
}
