export let let = ;
