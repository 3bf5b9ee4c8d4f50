document.body.textContent = 'Equilibrist';
