at('a')
