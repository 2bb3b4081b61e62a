- file: LruCache.ts
  change: '"The capacity must be at least 1." → ""'
  why: The handout names the error's class, and leaves its message free.
