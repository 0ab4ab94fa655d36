# Declare the inputs here.
# ここに入力を宣言します。
