/** Of a chat that a customer's own assistant began. */
export interface AssistantState {
  /** Null once anyone else has proved to be the customer, which takes the chat from it. */
  visitorId: string | null;
  /** Its latest tasks, oldest first. Each holds the events from `after` up to the next one's. */
  tasks: { after: number; canceled?: true }[];
  /** The events that came while verification had lapsed, if its last message has verified it again. */
  missed?: number[];
}
