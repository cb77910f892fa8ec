/** As in `0.4s`, `42s`, `3m 05s` and `1h 20m`. */
export function duration(seconds: number): string {
  if (seconds < 9.95) return `${Math.max(0, seconds).toFixed(seconds < 0.095 ? 2 : 1)}s`;
  const whole = Math.round(seconds);
  const minutes = Math.floor(whole / 60);
  const padded = (number: number) => String(number % 60).padStart(2, "0");
  if (minutes === 0) return `${whole}s`;
  return minutes < 60
    ? `${minutes}m ${padded(whole)}s`
    : `${Math.floor(minutes / 60)}h ${padded(minutes)}m`;
}
