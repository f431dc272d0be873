// A delay comes before the priority, and tasks of one priority and delay keep their order.
scheduler.postTask(() => console.log('user-blocking, 250'), { priority: 'user-blocking', delay: 250 });
scheduler.postTask(() => console.log('first of 120'), { delay: 120 });
scheduler.postTask(() => console.log('second of 120'), { delay: 120 });
scheduler.postTask(() => console.log('no delay'));
