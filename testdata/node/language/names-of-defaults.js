// A function that is a parameter's default takes the parameter's name.
function f(g = function(){}, h = () => {}, k = class {}, a = async () => {}) { console.log(g.name, h.name, k.name, a.name) } f();
((g = function(){}) => console.log(g.name))();
(function(g = function(){}, z = () => g){ console.log(g.name, z.name) })();
(async function(g = function(){}){ console.log(g.name) })();
(function({g = function(){}} = {}, h = () => {}){ console.log(g.name, h.name) })();
(function(g = function(){ return typeof g }){ var f=g; g = 1; console.log(f()) })();
((g = function own() {}, h = class { static name = 'kept'; }) => console.log(g.name, h.name))();
