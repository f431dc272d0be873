console.log('written');
document.write('<b>bold</b>');
