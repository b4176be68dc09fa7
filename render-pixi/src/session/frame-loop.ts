export interface FrameCallbacks {
  /** `seconds` is the time since the previous frame, excluding any time spent hidden. */
  onFrame(seconds: number): void;
  onResume(): void;
}

/** Runs animation frames while `element` intersects the viewport and the document is visible. */
export function runFrames(element: Element, { onFrame, onResume }: FrameCallbacks, signal: AbortSignal): void {
  let hasStopped = false;
  let isInView = false;
  let requestId: number | undefined;
  let previousTime: number | undefined;

  function runFrame(now: number): void {
    requestId = requestAnimationFrame(runFrame);
    const seconds = (now - (previousTime ?? now)) / 1000;
    previousTime = now;
    onFrame(seconds);
  }

  function updateRunningState(): void {
    if (isInView && !document.hidden && !signal.aborted) {
      if (hasStopped) onResume();
      hasStopped = false;
      requestId ??= requestAnimationFrame(runFrame);
    } else if (requestId !== undefined) {
      cancelAnimationFrame(requestId);
      requestId = previousTime = undefined;
      hasStopped = true;
    }
  }

  const observer = new IntersectionObserver((entries) => {
    isInView = entries.at(-1)!.isIntersecting;
    updateRunningState();
  });
  observer.observe(element);
  document.addEventListener('visibilitychange', updateRunningState, { signal });
  signal.addEventListener('abort', () => {
    observer.disconnect();
    updateRunningState();
  });
}
