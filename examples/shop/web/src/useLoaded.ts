import { useEffect, useState } from "react";

export function useLoaded<T>(load: () => Promise<T>, key?: string): T | undefined {
  const [value, setValue] = useState<T>();
  useEffect(() => {
    void load().then(setValue);
  }, [key]);
  return value;
}
