// The scheduler runs its most urgent task first, and those of one priority in order.
for (const round of [1, 2]) {
  for (const priority of ['background', 'user-visible', 'user-blocking']) {
    scheduler.postTask(() => console.log(priority, round), { priority });
  }
}
