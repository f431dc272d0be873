onpopstate = () => console.log('popstate');
setTimeout(() => { history.pushState(1, '', '?a'); history.back(); setTimeout(() => console.log('timeout')); setTimeout(() => console.log('timeout 50'), 50); }, 100);
