// AssemblyScript compiles its own port of musl's math into the module, so these give the same bits everywhere.

export function exp(x: f64): f64 {
  return Math.exp(x);
}

export function log(x: f64): f64 {
  return Math.log(x);
}

export function pow(x: f64, y: f64): f64 {
  return Math.pow(x, y);
}

export function cbrt(x: f64): f64 {
  return Math.cbrt(x);
}

export function sin(x: f64): f64 {
  return Math.sin(x);
}

export function cos(x: f64): f64 {
  return Math.cos(x);
}

export function atan2(y: f64, x: f64): f64 {
  return Math.atan2(y, x);
}
