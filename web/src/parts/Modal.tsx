import type { ComponentChildren, TargetedSubmitEvent } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  /** The buttons that stay in view below the rest. */
  actions: ComponentChildren;
  children: ComponentChildren;
  onSubmit: () => void;
  onClose: () => void;
}

/** A form in a dialog that is open while it is mounted. The focus then goes back to where it was. */
export function Modal({ title, actions, children, onSubmit, onClose }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current!;
    element.showModal();
    return () => element.close();
  }, []);

  function submit(event: TargetedSubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    onSubmit();
  }

  return (
    <dialog ref={dialog} class="modal" aria-labelledby={id} onClose={() => dialog.current && onClose()}>
      <form noValidate onSubmit={submit}>
        <div class="modal-body" tabIndex={0}>
          <h2 id={id}>{title}</h2>
          {children}
        </div>
        <div class="modal-actions">{actions}</div>
      </form>
    </dialog>
  );
}
