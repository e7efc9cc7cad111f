/** The ways to hand over a picture by a button: a file, the camera or the clipboard. */

import { useRef } from "preact/hooks";

interface Props {
  onFile: (file: Blob) => void;
  onProblem: (problem: string) => void;
}

export function Sources({ onFile, onProblem }: Props) {
  async function paste() {
    const items = await navigator.clipboard.read().catch(() => undefined);
    if (!items) return onProblem("The browser did not hand over the clipboard. Choose the picture instead.");
    for (const item of items) {
      const type = item.types.find((type) => type.startsWith("image/"));
      if (type) return onFile(await item.getType(type));
    }
    onProblem("The clipboard holds no picture. Copy one first.");
  }

  return (
    <div class="shot-sources">
      <Picker label="Choose a picture" class="primary" onFile={onFile} />
      {/* Only phones and tablets open a camera for a page's file field. */}
      {matchMedia("(pointer: coarse)").matches && <Picker label="Take a photo" camera onFile={onFile} />}
      {"read" in (navigator.clipboard ?? {}) && (
        <button type="button" onClick={() => void paste()}>
          Paste a picture
        </button>
      )}
      <p class="muted">
        Show the whole board, from the front. The picture stays on this device.
        <span class="shot-keys"> You can also drop it here.</span>
      </p>
    </div>
  );
}

type PickerProps = Pick<Props, "onFile"> & { label: string; class?: string; camera?: boolean };

function Picker({ label, camera, onFile, ...rest }: PickerProps) {
  const input = useRef<HTMLInputElement>(null);

  function take() {
    const file = input.current!.files?.[0];
    // Or the same file could not be chosen twice.
    input.current!.value = "";
    if (file) onFile(file);
  }

  return (
    <>
      <button type="button" {...rest} onClick={() => input.current!.click()}>
        {label}
      </button>
      <input
        ref={input}
        hidden
        type="file"
        accept="image/*"
        capture={camera ? "environment" : undefined}
        onChange={take}
      />
    </>
  );
}
