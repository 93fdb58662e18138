"""The text-based ideal point model of Vafa, Naidu and Blei (2020), and its cross-fitted form."""
