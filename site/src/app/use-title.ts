import { useEffect } from "preact/hooks";

export function useTitle(subject: string | undefined): void {
  useEffect(() => {
    document.title = subject ? `${subject} · throughline` : "throughline";
  }, [subject]);
}
