import type { ComponentChildren, VNode } from "preact";
import { useSubmission } from "../core/submission.ts";
import { Dialog, SubmitActions } from "../ui/dialog.tsx";
import { Form, FormError } from "../ui/form.tsx";

interface Props {
  title: string;
  /** The submit button's label. */
  confirm: string;
  disabled?: boolean;
  send: () => Promise<unknown>;
  onClose: () => void;
  children: ComponentChildren;
}

/** A form in a dialog, which closes once it has gone through. */
export function DecisionDialog({ title, confirm, disabled, send, onClose, children }: Props): VNode {
  const submission = useSubmission();
  return (
    <Dialog title={title} onClose={onClose}>
      <Form submission={submission} onSubmit={() => send().then(onClose)}>
        {children}
        <FormError />
        <SubmitActions onCancel={onClose} disabled={disabled}>
          {confirm}
        </SubmitActions>
      </Form>
    </Dialog>
  );
}
