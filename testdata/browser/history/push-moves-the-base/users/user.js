console.log('users/user.js');
