/**
 * Where each label of the intent data belongs under the default policy, by the label's meaning and the specialists'
 * descriptions. A name that ends in `/` covers its whole group.
 */
const LABELS = {
  orders: {
    "abcd-humanfirst": `shipping_issues/confirm_shipping_address shipping_issues/manage_shipping_details
      shipping_issues/order_status shipping_issues/upgrade_shipping_to_overnight`,
    "abcd-openings": `manage manage_cancel manage_change_address manage_create manage_downgrade missing status
      status_delivery_time status_shipping_question`,
    "bitext-test":
      "cancel_order change_order change_shipping_address delivery_period set_up_shipping_address track_order",
    clinc: "order_status",
  },
  refunds: {
    "abcd-humanfirst": "returns/",
    "abcd-openings": `mistimed_billing_already_returned refund_initiate refund_update return_color return_size
      return_stain`,
    "bitext-test": "get_refund track_refund",
  },
  human: {
    "bitext-test": "complaint contact_customer_service contact_human_agent",
  },
  general: {
    "abcd-humanfirst": `change_details/ feedback/ item_query/ login_issues/ membership_enquiries/ search_issue/
      shipping_issues/do_i_qualify_for_free_shipping shipping_issues/query_return_policy
      shipping_issues/shipping_cost_issue shopping_issues/ technical_issues/`,
    "abcd-openings": `bad_price_competitor bad_price_yesterday boots cost credit_card jacket jeans manage_change_phone
      manage_dispute_bill manage_extension manage_pay_bill membership out_of_stock_general out_of_stock_one_item policy
      promo_code_invalid recover_password search_results shirt shopping_cart slow_speed status_active
      status_credit_missing status_due_amount status_due_date timing`,
    "bitext-test": `check_cancellation_fee check_invoice check_payment_methods check_refund_policy create_account
      delete_account delivery_options edit_account get_invoice newsletter_subscription payment_issue place_order
      recover_password registration_problems review switch_account`,
  },
  "off-topic": {
    clinc: "oos",
  },
} satisfies Record<string, Record<string, string>>;

/** Undefined for a label that the table lacks. */
export function destinationOf(set: string, label: string): string | undefined {
  const listing = (name: string): string | undefined =>
    Object.entries<Record<string, string>>(LABELS).find(([, sets]) => sets[set]?.split(/\s+/).includes(name))?.[0];
  return listing(label) ?? listing(label.replace(/\/.*/, "/"));
}
