/** A length of time as `0:42` or `1:05:00`. */
export function describeSeconds(seconds: number): string {
  const whole = Math.ceil(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const two = (value: number): string => String(value).padStart(2, "0");
  return `${hours > 0 ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
}

/** The speed and the time left, given the frames done in some seconds and those that remain. */
export function describeSpeed(done: number, remaining: number, seconds: number): string {
  const speed = done / seconds;
  return `${speed.toFixed(speed < 1 ? 2 : 1)} frames/s, ${describeSeconds(remaining / speed)} left`;
}
