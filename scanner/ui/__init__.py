"""The Streamlit app. `visitor` and the classes that it holds are the state, and know nothing of Streamlit."""
