import type { ProductId } from "./catalogue.ts";
import { customers } from "./samples.ts";

/** One entry of the "try this" list. Its outcome holds under the default policy. */
export interface Tour {
  title: string;
  message: string;
  /** The address to verify with; null when the request needs none. */
  email: string | null;
  /** The product whose sample photo goes with the claim. */
  photo?: ProductId;
  outcome: string;
}

export const tours: Tour[] = [
  {
    title: "Get a refund",
    message: "Refund order 1001, the kettle arrived damaged",
    photo: "kettle",
    email: customers.a.email,
    outcome: "Enter the code from the inbox, send the photo when asked, confirm $48.00, and get a receipt.",
  },
  {
    title: "Track a parcel",
    message: "Where is order 1002?",
    email: customers.a.email,
    outcome: "The parcel is in transit. You see its scans and the day it is due.",
  },
  {
    title: "Refund one of four",
    message: "Refund 1 mug from order 1003, it arrived broken",
    photo: "mug",
    email: customers.a.email,
    outcome: "The mug lists at $14.00. Code works out what was paid after discount and tax: $13.64.",
  },
  {
    title: "Exchange a mug",
    message: "Exchange 1 mug from order 1001 for Slate",
    email: customers.a.email,
    outcome: "Slate is in stock and Moss is not. The price difference is $0.00.",
  },
  {
    title: "Send something back",
    message: "Start a return for order 1006, I changed my mind",
    email: customers.a.email,
    outcome: "Confirm the return. The $48.00 is paid back only once the shop has the apron.",
  },
  {
    title: "Take store credit",
    message: "Store credit for 1 mug from order 1003, it arrived broken",
    photo: "mug",
    email: customers.a.email,
    outcome: "The refund of $13.64 stands beside $15.00 in credit, with its bonus. The receipt has the credit's code.",
  },
  {
    title: "Complain of a delay",
    message: "Order 3002 came late, can I get compensation?",
    email: customers.c.email,
    outcome: "The tracking shows that it came three days late, so you get $5.00 in credit, once.",
  },
  {
    title: "Get a price drop back",
    message: "The price has dropped on the kettle in order 3003",
    email: customers.c.email,
    outcome: "The kettle was $56.00 and is $48.00 now. You keep it and get $8.00 back, once.",
  },
  {
    title: "Change an address",
    message: "Change the address on order 1007 to 2 Sample Road, Portland, OR 97201, US",
    email: customers.a.email,
    outcome: "The order has not shipped, so it can still be redirected.",
  },
  {
    title: "Cancel an order",
    message: "Cancel order 1007",
    email: customers.a.email,
    outcome: "Confirm, and $20.00 goes back, shipping included.",
  },
  {
    title: "Get a replacement",
    message: "Please replace 1 mug from order 1001, it arrived broken",
    photo: "mug",
    email: customers.a.email,
    outcome: "The mug is in stock. Confirm, and a free order for it joins the customer's orders.",
  },
  {
    title: "Remove an item",
    message: "Remove the kettle from order 2003",
    email: customers.b.email,
    outcome: "Use a new chat. The order has not shipped, so $48.00 goes back and only the mugs are sent.",
  },
  {
    title: "Cancel an unpaid order",
    message: "Cancel order 2004",
    email: customers.b.email,
    outcome: "Use a new chat. Nothing was paid, and the card says that no money goes back.",
  },
  {
    title: "Get an invoice",
    message: "Get an invoice for order 1001",
    email: customers.a.email,
    outcome: "This is one of the shop's own actions. Confirm, and the invoice arrives in the inbox.",
  },
  {
    title: "Pause a subscription",
    message: "Pause my tea subscription for 2 months",
    email: customers.a.email,
    outcome: "Code reads this customer's subscriptions from the shop, and takes no other. A third pause goes to staff.",
  },
  {
    title: "Be told no",
    message: "Refund order 1004, I changed my mind about the throw",
    email: customers.a.email,
    outcome: "The throw was a final sale, so the policy refuses. Only a fault would go to staff.",
  },
  {
    title: "Go over the limit",
    message: "Refund order 2001, the lamp arrived damaged",
    photo: "lamp",
    email: customers.b.email,
    outcome: "Use a new chat. $129.00 is above the $100 limit: confirm, approve it in the console, and watch the chat.",
  },
  {
    title: "Raise the limit",
    message: "Refund order 3001, the pot arrived damaged",
    photo: "pot",
    email: customers.c.email,
    outcome:
      "Raise the automatic limit to $200 on the console's policy page. In a new chat, $148.00 needs no approval.",
  },
  {
    title: "Ask a question",
    message: "Do you ship to Canada?",
    email: null,
    outcome: "The answer comes from the shop's help articles. No code is needed.",
  },
  {
    title: "Check the stock",
    message: "Is the apron in stock?",
    email: null,
    outcome: "Sizes and prices come from the catalogue. XL is sold out.",
  },
  {
    title: "Reach a person",
    message: "I want to talk to a person",
    email: null,
    outcome: "The chat joins the console's queue. Reply there and it shows here.",
  },
];
