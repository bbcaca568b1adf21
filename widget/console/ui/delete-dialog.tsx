import type { ComponentChildren, VNode } from "preact";
import { useSubmission } from "../core/submission.ts";
import { Button } from "./button.tsx";
import { Dialog, DialogActions } from "./dialog.tsx";
import { Form, FormError } from "./form.tsx";

interface DeleteDialogProps {
  title: string;
  onDelete: () => Promise<unknown>;
  onClose: () => void;
  /** What deleting does. */
  children: ComponentChildren;
}

export function DeleteDialog({ title, onDelete, onClose, children }: DeleteDialogProps): VNode {
  const submission = useSubmission();
  return (
    <Dialog title={title} onClose={onClose}>
      <Form submission={submission} onSubmit={() => onDelete().then(onClose)}>
        <p>{children}</p>
        <FormError />
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" type="submit" busy={submission.busy.value}>
            Delete
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}
